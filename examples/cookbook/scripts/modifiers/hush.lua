local hush = sgs.skill("hush", { compulsory = true })

local hushed = hush:effect("hushed"):modify("skill_disabled", {
  when = function(me, query)
    return me.skills:contains(query.skill) and not game:tags(query.skill).compulsory
  end,
})

hush:on("target_specified", {
  card = "slash",
  run = function(_, aim)
    aim.target:arm(hushed, { lasts = "use" })
  end,
})
