sgs.skill("zhiji", { awakening = true }):on("phase_start", {
  phase = "start",
  when = function(me)
    return me.hand_size == 0
  end,
  run = function(me)
    if me.wounded and me:choose_option({ "recover", "draw_two" }) == "recover" then
      me:recover(1)
    else
      me:draw(2)
    end
    me:add_max_hp(-1)
    me:gain_skill("guanxing")
  end,
})
