sgs.skill("zhiba", { lord = true }):active({
  whose = "other",
  limit = "phase",
  when = function(me, user)
    return user.kingdom == "wu" and user:can_pindian(me)
  end,
  targets = {
    where = function(me, target)
      return target == me
    end,
  },
  run = function(me, choice)
    local awakened = #me:history("skill_used", { skill = "hunzi", within = "game" }) > 0
    if awakened and me:confirm("refuse_pindian") then
      return
    end
    local pindian = choice.player:pindian(me)
    if not pindian or pindian.winner == choice.player then
      return
    end
    local cards = pindian.cards:filter({ zone = "processing" })
    if #cards > 0 and me:confirm("take_both") then
      me:take(cards)
    end
  end,
})
