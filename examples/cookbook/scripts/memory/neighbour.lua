sgs.skill("neighbour", { compulsory = true }):on("skill_used", {
  whose = "other",
  when = function(me, used)
    return used.user == me.next and used.user.seat > me.seat
  end,
  each = function(_, used)
    return #used.targets
  end,
  run = function(me)
    me:draw(1)
  end,
})
