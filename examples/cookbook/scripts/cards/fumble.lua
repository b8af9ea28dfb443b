sgs.skill("fumble"):convert({
  into = "jink",
  limit = "turn",
  attempt = function(_, need)
    local card = game:reveal(1)[1]
    if card.color == "red" then
      need:supply("jink", card)
    end
  end,
})
