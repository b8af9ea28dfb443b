sgs.skill("niepan", { limited = true }):on("rescue_asked", {
  when = function(me)
    return me.dying
  end,
  run = function(me)
    me:discard(me.cards:with(me.delayed))
    me:set_chained(false)
    if me.face_down then
      me:turn_over()
    end
    me:draw(3)
    me:recover(math.max(0, 3 - me.true_hp))
  end,
})
