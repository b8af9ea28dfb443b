sgs.skill("benghuai", { compulsory = true }):on("phase_start", {
  phase = "finish",
  when = function(me)
    return me.others:any(function(other)
      return other.hp < me.hp
    end)
  end,
  run = function(me)
    if me:choose_option({ "lose_hp", "lose_max_hp" }) == "lose_hp" then
      me:lose_hp(1)
    else
      me:add_max_hp(-1)
    end
  end,
})
