sgs.skill("zhiyu"):on("damage_taken", {
  run = function(me, damage)
    me:draw(1)
    me:show(me.hand)
    local is_one_color = me.hand:all({ color = "red" }) or me.hand:all({ color = "black" })
    if is_one_color and damage.source then
      damage.source:ask_discard({ from = "hand" })
    end
  end,
})
