sgs.skill("heg_duanchang", { compulsory = true }):on("death", {
  when = function(_, death)
    return death.killer and death.killer.alive
  end,
  run = function(me, death)
    local killer = assert(death.killer)
    local has_deputy = killer.deputy or killer.hidden:contains("deputy")
    local positions = has_deputy and { "main", "deputy" } or { "main" }
    killer:lose_skills_of(me:choose_option(positions, { even_if_dead = true, prompt = "general_to_strike" }))
  end,
})
