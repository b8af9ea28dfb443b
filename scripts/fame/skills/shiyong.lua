local analeptic = require("maneuvering:cards.analeptic")

local shiyong = sgs.skill("shiyong", { compulsory = true })

-- It goes first, because the Analeptic's effect is spent at this same timing.
shiyong:on("card_declared", {
  whose = "any",
  card = "slash",
  priority = 1,
  silent = true,
  run = function(_, use)
    use:remember("drunk", use.user:has_skill(analeptic.drunk))
  end,
})

shiyong:on("damage_taken", {
  card = "slash",
  when = function(_, damage)
    return damage.card.color == "red" or damage:enclosing("use"):recall("drunk")
  end,
  run = function(me)
    me:add_max_hp(-1)
  end,
})
