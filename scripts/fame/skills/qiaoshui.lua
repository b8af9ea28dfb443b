local qiaoshui = sgs.skill("qiaoshui")

local won = qiaoshui:effect("won")
local lost = qiaoshui:effect("lost"):modify("cannot_use", { card = { type = { "trick", "delayed_trick" } } })

qiaoshui:on("phase_start", {
  phase = "play",
  targets = {
    where = function(me, target)
      return me:can_pindian(target)
    end,
  },
  run = function(me, _, choice)
    local pindian = me:pindian(choice.target)
    me:arm(pindian and pindian.winner == me and won or lost, { lasts = "turn" })
  end,
})

local next_card = { type = { "basic", "trick" } }

-- Naming one of the card's targets drops them, and naming anybody else adds them.
won:on("card_used", {
  card = next_card,
  ask = true,
  prompt = "add_or_drop_target",
  targets = {
    where = function(_, target, _, use)
      if use.targets:contains(target) then
        return #use.targets >= 2
      end
      return not use.rescuing and use:can_add_target(target, { ignore_range = true })
    end,
  },
  run = function(_, use, choice)
    local dropped = use.aims:find(function(aim)
      return aim.target == choice.target
    end)
    if dropped then
      dropped:cancel()
    else
      use:add_target(choice.target, { own_victim = true })
    end
  end,
})

-- The card spends the chance, whether or not it was taken.
won:on("card_used", {
  card = next_card,
  silent = true,
  priority = -1,
  run = function(me)
    me:disarm(won)
  end,
})
