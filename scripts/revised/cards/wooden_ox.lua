local wooden_ox = sgs.skill("wooden_ox")

wooden_ox:active({
  limit = "phase",
  cards = { from = "hand" },
  when = function(me)
    return me.equipment:any("wooden_ox")
  end,
  run = function(me, choice)
    me:add_to_pile("grain", choice.card, { face_down = true })
    local ox = me.equipment:find("wooden_ox")
    local receivers = me.others:filter(function(other)
      return ox ~= nil and other:can_receive(ox)
    end)
    local receiver = me:choose_player(receivers, { optional = true, prompt = "pass_the_ox" })
    if receiver then
      receiver:place(ox)
    end
  end,
})

wooden_ox:modify("pile_as_hand", "grain")

wooden_ox:on("unequipped", {
  card = "wooden_ox",
  silent = true,
  run = function(me)
    me:reset_limit(wooden_ox)
  end,
})
