sgs.skill("zhiyan"):on("phase_start", {
  phase = "finish",
  targets = 1,
  run = function(_, _, choice)
    local target = choice.target
    local card = target:draw(1)[1]
    target:show(card)
    if card and card.category == "equipment" then
      target:recover(1)
      if target.hand:contains(card) then
        target:use_card(card, target)
      end
    end
  end,
})
