local qinxue = sgs.skill("qinxue", { awakening = true })

qinxue:on("phase_start", {
  phase = "start",
  when = function(me)
    local params = qinxue.params
    local needed = #game.all_players >= params.big_table and params.surplus_at_big_table or params.surplus
    return me.hand_size - me.hp >= needed
  end,
  run = function(me)
    me:add_max_hp(-1)
    me:gain_skill("gongxin")
  end,
})
