local yanyu = sgs.skill("yanyu")

yanyu:active({
  cards = { name = "slash", from = "hand" },
  run = function(me, choice)
    me:recast(choice.card)
  end,
})

yanyu:on("phase_end", {
  phase = "play",
  when = function(me)
    return #me:history("skill_used", { skill = yanyu, within = "phase" }) >= yanyu.params.recasts
  end,
  targets = { gender = "male" },
  run = function(_, _, choice)
    choice.target:draw(yanyu.params.cards)
  end,
})
