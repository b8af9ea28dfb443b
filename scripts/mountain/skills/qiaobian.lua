local qiaobian = sgs.skill("qiaobian")

--- The cards on one player's table that could move to another's.
---@param from Player
---@param to Player
---@return List<Card>
local function movable(from, to)
  return from.equipment:with(from.delayed):filter(function(card)
    return to:can_receive(card)
  end)
end

qiaobian:on("phase_changing", {
  phase = { "judge", "discard" },
  prompt = "skip_phase",
  discard = { from = "hand" },
  run = function(_, phase)
    phase:skip()
  end,
})

qiaobian:on("phase_changing", {
  phase = "draw",
  prompt = "skip_and_take",
  discard = { from = "hand" },
  targets = { min = 0, max = 2, others = true, holding = "hand" },
  run = function(me, phase, choice)
    phase:skip()
    for _, target in ipairs(game:in_action_order(choice.targets)) do
      me:take(me:choose_from(target, "hand"))
    end
  end,
})

qiaobian:on("phase_changing", {
  phase = "play",
  prompt = "skip_and_move",
  discard = { from = "hand" },
  targets = { min = 0, max = 2 },
  valid = function(_, choice)
    local from, to = choice.targets[1], choice.targets[2]
    return not from or (to and #movable(from, to) > 0)
  end,
  run = function(me, phase, choice)
    phase:skip()
    local from, to = choice.targets[1], choice.targets[2]
    local picked = to and me:choose_cards({ from = movable(from, to) })
    if picked then
      to:place(picked[1])
    end
  end,
})
