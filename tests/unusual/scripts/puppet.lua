-- Lose 1 hp to make another player's decisions for the rest of the turn.
local puppet = sgs.skill("puppet")
local strings = puppet:effect("strings")

strings:modify("decided_by", function()
  return strings.giver
end)

puppet:active({
  limit = "phase",
  cost = { hp = 1 },
  targets = { others = true },
  run = function(_, choice)
    choice.target:arm(strings, { lasts = "turn" })
  end,
})
