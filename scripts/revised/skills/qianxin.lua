sgs.skill("qianxin", { awakening = true }):on("damage_dealt", {
  when = function(me)
    return me.wounded
  end,
  run = function(me)
    me:add_max_hp(-1)
    me:gain_skill("jianyan")
  end,
})
