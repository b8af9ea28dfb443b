sgs.skill("guhuo"):convert({
  into = { type = { "basic", "trick" } },
  cards = { from = "hand" },
  face_down = true,
  attempt = function(me, need)
    local claim, card = need.card.name, need.card.parts[1]
    local challengers = me.others:filter(function(other)
      return other.hp > 0 and other:choose_option({ "challenge" }, { optional = true })
    end)
    -- Read while it is still in the hand, where a skill of its owner's may change name and suit.
    local truthful = card.name == claim
    if #challengers == 0 or (truthful and card.suit == "heart") then
      need:supply(claim, card)
    end
    me:show(card)
    game:move(card, "processing")
    for _, challenger in ipairs(challengers) do
      if truthful then
        challenger:lose_hp(1)
      else
        challenger:draw(1)
      end
    end
  end,
})
