local tianyi = sgs.skill("tianyi")

local won = tianyi:effect("won")
won:modify("use_limit", { card = "slash", value = 1 })
won:modify("card_range", { card = "slash", value = math.huge })
won:modify("extra_targets", { card = "slash", value = 1 })

local lost = tianyi:effect("lost"):modify("cannot_use", { card = "slash" })

tianyi:active({
  limit = "phase",
  targets = {
    where = function(me, target)
      return me:can_pindian(target)
    end,
  },
  run = function(me, choice)
    local pindian = me:pindian(choice.target)
    me:arm(pindian and pindian.winner == me and won or lost, { lasts = "turn" })
  end,
})
