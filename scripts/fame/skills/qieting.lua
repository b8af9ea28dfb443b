sgs.skill("qieting"):on("turn_end", {
  whose = "other",
  when = function(_, turn)
    return turn.player.alive
      and turn.player:history("card_used"):all(function(use)
        return #use.targets:without(turn.player) == 0
      end)
  end,
  run = function(me, turn)
    local movable = turn.player.equipment:filter(function(card)
      return me:can_receive(card)
    end)
    if #movable > 0 and me:choose_option({ "draw", "move_equipment" }) == "move_equipment" then
      local picked = me:choose_cards({ from = movable })
      me:place(picked and picked[1])
    else
      me:draw(1)
    end
  end,
})
