sgs.skill("ruoyu", { lord = true, awakening = true }):on("phase_start", {
  phase = "start",
  when = function(me)
    return me.others:all(function(other)
      return other.hp >= me.hp
    end)
  end,
  run = function(me)
    me:add_max_hp(1)
    me:recover(1)
    me:gain_skill("jijiang")
  end,
})
