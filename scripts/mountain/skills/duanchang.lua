sgs.skill("duanchang", { compulsory = true }):on("death", {
  when = function(_, death)
    return death.killer and death.killer.alive
  end,
  run = function(_, death)
    death.killer:lose_skill(death.killer.skills)
  end,
})
