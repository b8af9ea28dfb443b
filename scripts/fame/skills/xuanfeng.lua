local xuanfeng = sgs.skill("xuanfeng")

local one_or_two = {
  max = 2,
  others = true,
  where = function(me, target)
    return me:can_discard(target.cards)
  end,
}

---@param me Player
---@param choice Choice
local function discard_two(me, _, choice)
  local targets = game:in_action_order(choice.targets)
  me:discard(me:choose_from(targets[1], "cards", { discardable = true }))
  me:discard(me:choose_from(targets[#targets], "cards", { discardable = true }))
end

xuanfeng:on("cards_moved", { lost = "equipment", targets = one_or_two, run = discard_two })

xuanfeng:on("phase_end", {
  phase = "discard",
  targets = one_or_two,
  when = function(me)
    local discarded = me:history("cards_moved", { within = "phase" }):flat_map(function(move)
      return move.by == me and move:discarded(me, "hand") or {}
    end)
    return #discarded >= 2
  end,
  run = discard_two,
})
