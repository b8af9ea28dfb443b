local weapon = { type = "weapon" }

sgs.skill("rummage"):active({
  limit = "phase",
  run = function(me)
    me:take(game.draw_pile:find(weapon) or game:random(game.discard_pile:filter(weapon)))
  end,
})
