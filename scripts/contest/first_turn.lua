local first_turn = {}

--- Has the player who starts draw one card fewer in the very first turn of the game.
---@param mode Skill
---@param starter table The fields by which that player is known, such as `{ seat = 1 }`.
function first_turn.shorten_draw(mode, starter)
  mode:on("draw_count", {
    -- This is the base that skills adjust.
    priority = 10,
    silent = true,
    when = function(player)
      return player:is(starter) and not game:recall("first_turn_over")
    end,
    run = function(_, draw)
      draw:add(-1)
    end,
  })

  mode:on("after_turn", {
    silent = true,
    run = function()
      game:remember("first_turn_over", true)
    end,
  })
end

return first_turn
