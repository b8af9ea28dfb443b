local tuntian = sgs.skill("tuntian")

tuntian:on("cards_moved", {
  lost = true,
  my_turn = false,
  run = function(me)
    local card = me:judge({ keep = true })
    if card.suit ~= "heart" then
      me:add_to_pile("field", card)
    end
  end,
})

tuntian:modify("distance_to_others", function(me)
  return -#me:pile("field")
end)
