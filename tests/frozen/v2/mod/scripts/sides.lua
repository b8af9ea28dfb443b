sgs.mode("realms", {
  winners = function()
    if #game.players == 1 then
      return game.players
    end
  end,
  kingdom_on_reveal = function()
    return "shu"
  end,
})

sgs.skill("aid_ally"):active({
  targets = { allies = true },
  run = function(me, choice)
    assert(me:is_ally(choice.target) and me.side == "shu")
    choice.target:draw(#me.allies + #game:general("sworn_brother").companions)
  end,
})

sgs.skill("harm_enemy"):active({
  targets = { enemies = true },
  run = function(me, choice)
    assert(me:is_enemy(choice.target))
    choice.target:lose_hp(1)
  end,
})

sgs.skill("sweep_wounded"):modify("extra_targets_among", {
  card = "slash",
  value = 1,
  when = function(_, query)
    return query.other.wounded
  end,
})

sgs.skill("sweep_chained"):modify("extra_targets_among", {
  card = "slash",
  value = 1,
  when = function(_, query)
    return query.other.chained
  end,
})

sgs.card("levy", {
  targets = "all",
  declared = function(_, use)
    use.aims[2]:offset()
  end,
  effect = function(_, aim)
    aim.target:draw(1)
  end,
  finish = function(me)
    me:lose_hp(1)
  end,
})

sgs.skill("last_word", { compulsory = true }):on("death", {
  run = function(me)
    local kingdom = me:choose_option({ "wei", "wu" }, { even_if_dead = true })
    me:become({ kingdom = kingdom, even_if_dead = true })
  end,
})
