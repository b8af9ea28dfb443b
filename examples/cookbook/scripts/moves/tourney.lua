sgs.skill("tourney"):active({
  limit = "phase",
  when = function(me)
    return me.hand_size > 0
  end,
  targets = { count = 2, others = true, holding = "hand" },
  run = function(me, choice)
    local pindian = me:pindian(choice.targets, { joint = true })
    if pindian and pindian.winner then
      pindian.winner:draw(2)
    end
  end,
})
