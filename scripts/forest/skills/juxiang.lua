local juxiang = sgs.skill("juxiang", { compulsory = true })

juxiang:on("card_effecting", {
  card = "savage_assault",
  run = function(_, aim)
    aim:make_ineffective()
  end,
})

juxiang:on("cards_moved", {
  whose = "any",
  reason = "use",
  entering = "discard_pile",
  card = { name = "savage_assault", zone = "discard_pile" },
  when = function(me, move)
    local use = move:enclosing("use")
    return use and use.user ~= me and use.card:is("savage_assault") and #use.card.parts == 1
  end,
  run = function(me, move)
    me:take(move.cards:filter("savage_assault"))
  end,
})
