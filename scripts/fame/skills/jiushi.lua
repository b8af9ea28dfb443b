local jiushi = sgs.skill("jiushi")

jiushi:convert({
  into = "analeptic",
  when = function(me)
    return not me.face_down
  end,
  run = function(me)
    me:turn_over()
  end,
})

jiushi:on("hp_changing", {
  reason = "damage",
  silent = true,
  run = function(me, change)
    change.parent:remember("was_face_down", me.face_down)
  end,
})

jiushi:on("damage_finished", {
  when = function(me, damage)
    return me.face_down and damage:recall("was_face_down")
  end,
  run = function(me)
    me:turn_over()
  end,
})
