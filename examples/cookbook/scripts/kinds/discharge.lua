sgs.skill("discharge", { charge = { max = 1 } }):on("charge_changed", {
  when = function(me)
    return me.charge == me.max_charge
  end,
  run = function(me)
    local points = me.charge
    me:add_charge(-points)
    me:draw(points)
  end,
})
