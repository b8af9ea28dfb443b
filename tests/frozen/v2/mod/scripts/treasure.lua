-- Your treasure slot holds one more card, and other players have none.
sgs.skill("collector", { compulsory = true }):on("turn_start", {
  run = function(me)
    me:set_slots("treasure", me:slots("treasure") + 1)
    for _, other in ipairs(me.others) do
      other:set_slots("treasure", 0)
    end
  end,
})
