local chivalry = sgs.skill("chivalry", { compulsory = true })

chivalry:modify("cannot_target", {
  card = "slash",
  when = function(me, query)
    return query.other.hp < me.hp
  end,
})

chivalry:modify("card_rank", { card = { rank = 1 }, value = 13 })
