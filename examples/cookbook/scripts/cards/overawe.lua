sgs.skill("overawe", { compulsory = true }):modify("cannot_answer", {
  whose = "other",
  when = function(me, query)
    return query.other == me and query.player.wounded
  end,
})
