local candour = sgs.skill("candour")

candour:active({
  limit = "phase",
  cards = {
    from = "hand",
    where = function(_, card)
      return not card.face_up
    end,
  },
  run = function(me, choice)
    me:turn_face_up(choice.card)
  end,
})

candour:modify("outside_hand_limit", function(_, query)
  return query.card.face_up
end)
