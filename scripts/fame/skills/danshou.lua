sgs.skill("danshou"):active({
  discard = {
    count = function(me)
      return #me:history("skill_used", { skill = "danshou", within = "phase" }) + 1
    end,
  },
  targets = { range = "attack" },
  run = function(me, choice)
    local target, times = choice.target, #choice.cards
    if times == 1 then
      me:discard(me:choose_from(target, "cards", { discardable = true }))
    elseif times == 2 then
      target:give(target:choose_cards({ prompt = "hand_over_card" }), me)
    elseif times == 3 then
      me:deal_damage(target, 1)
    else
      me:draw(2)
      target:draw(2)
    end
  end,
})
