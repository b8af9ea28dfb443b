-- The priority puts it ahead of the source's weapon, wherever the two players sit.
sgs.skill("yaowu", { compulsory = true }):on("dealing_damage", {
  whose = "any",
  priority = 1,
  card = { name = "slash", color = "red" },
  when = function(me, damage)
    return damage.target == me and damage.source
  end,
  run = function(_, damage)
    local source = assert(damage.source)
    if source:choose_option(source.wounded and { "recover", "draw" } or { "draw" }) == "recover" then
      source:recover(1)
    else
      source:draw(1)
    end
  end,
})
