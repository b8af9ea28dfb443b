sgs.card("parry", {})
sgs.card("veto", {})

sgs.card("tonic", {
  targets = "self",
  limit = "turn",
  effect = function(_, aim)
    if not aim.target:recover() then
      aim.target:add_shield(1)
    end
  end,
})

sgs.card("salve", {
  targets = { wounded = true },
  limit = { count = 2, per = "phase" },
  effect = function(_, aim)
    aim.target:recover(1)
  end,
})

sgs.card("volley", {
  targets = { auto = "all", others = true },
  effect = function(me, aim)
    if not aim:demand({ "jink", "parry" }) then
      me:deal_damage(aim.target)
    end
  end,
})

sgs.card("feast", {
  targets = "all",
  prepare = function(_, use)
    use:set_mark("guests", #use.targets)
  end,
  affects = function(_, target)
    return target.wounded
  end,
  effect = function(_, aim)
    aim.target:recover()
  end,
  missed = function(_, aim)
    aim.target:add_mark("hungry", aim.use:mark("guests"), { lasts = "round" })
  end,
})

sgs.card("bout", {
  targets = { others = true },
  effect = function(me, aim)
    if not aim:demand("slash") then
      me:deal_damage(aim.target)
    elseif not aim:demand("slash", me) then
      aim.target:deal_damage(me)
    end
  end,
})

sgs.card("incite", {
  targets = { others = true, holding = "equipment" },
  victim = function(_, victim, choice)
    return choice.target:reaches(victim)
  end,
  effect = function(me, aim)
    if not aim.target:ask_use("slash", { targets = aim.victim }) then
      me:take(aim.target.equipment)
    end
  end,
})

sgs.card("fetter", {
  targets = { max = 2 },
  effect = function(_, aim)
    aim.target:set_chained(not aim.target.chained)
  end,
})

local rations
rations = sgs.card("军粮", {
  targets = { auto = "self" },
  effect = function(me)
    me:draw(rations.params.cards)
  end,
})

sgs.card("snare", {
  targets = 1,
  effect = function(me, aim)
    assert(aim.use == nil and aim.user == nil and aim.target == me)
    local card = me:judge()
    if card and card.color == "black" then
      me:skip_phase("play")
    end
  end,
})

sgs.skill("pike", { compulsory = true }):on("damage_dealt", {
  card = "slash",
  direct = true,
  run = function(me)
    for _, pike in ipairs(me.equipment:filter("pike")) do
      pike:add_mark("notches")
    end
  end,
})

sgs
  .skill("mail", { compulsory = true })
  :on("taking_damage", {
    run = function(_, damage)
      damage:set(1)
    end,
  })
  :on("unequipped", {
    card = "mail",
    run = function(me)
      me:draw()
    end,
  })

sgs.skill("knife"):on("damage_dealt", {
  card = "slash",
  discard = { from = "hand" },
  run = function(me)
    me:draw()
  end,
})
