sgs.skill("ascetic", { compulsory = true }):modify("hand_limit_base", 0):modify("hand_limit", 1)

sgs.skill("bloodhound", { compulsory = true }):modify("within_attack_range", function(_, query)
  return query.other.wounded
end)

sgs.skill("appraise"):active({
  discard = 1,
  run = function(me, choice)
    me:draw(choice.card.range or 0)
  end,
})
