sgs.skill("huilei", { compulsory = true }):on("death", {
  when = function(_, death)
    return death.killer and death.killer.alive
  end,
  run = function(_, death)
    death.killer:discard(death.killer.cards)
  end,
})
