sgs.skill("tithe", { compulsory = true }):on("cards_moved", {
  whose = "any",
  when = function(_, move)
    return #move:entering_pile("granary") > 0 or #move:leaving_pile("granary") > 0
  end,
  run = function(me)
    me:draw(1)
  end,
})
