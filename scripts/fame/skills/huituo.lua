sgs.skill("huituo"):on("damage_taken", {
  targets = 1,
  run = function(_, damage, choice)
    local card = choice.target:judge()
    if card and card.color == "red" then
      choice.target:recover(1)
    elseif card and card.color == "black" then
      choice.target:draw(damage.amount)
    end
  end,
})
