---@type Skill
local drunk

local analeptic = sgs.card("analeptic", {
  limit = "turn",
  targets = "self",
  effect = function(_, aim)
    if aim.use.rescuing then
      aim.target:recover(1)
    else
      aim.target:arm(drunk, { lasts = "turn" })
    end
  end,
})

drunk = analeptic:effect("drunk"):on("card_declared", {
  card = "slash",
  once = true,
  run = function(_, use)
    use:add_damage(1)
  end,
})

return { drunk = drunk }
