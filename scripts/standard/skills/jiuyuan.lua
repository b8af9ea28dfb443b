sgs.skill("jiuyuan", { lord = true, compulsory = true }):on("recovering", {
  card = "peach",
  when = function(me, recovery)
    return me.dying and recovery.source ~= me and recovery.source.kingdom == "wu"
  end,
  run = function(_, recovery)
    recovery:add(1)
  end,
})
