local zili = sgs.skill("zili", { awakening = true })

zili:on("phase_start", {
  phase = "start",
  when = function(me)
    return #me:pile("power") >= zili.params.powers
  end,
  run = function(me)
    me:add_max_hp(-1)
    if me.wounded and me:choose_option({ "recover", "draw" }) == "recover" then
      me:recover(1)
    else
      me:draw(2)
    end
    me:gain_skill("paiyi")
  end,
})
