local yicong = sgs.skill("yicong", { compulsory = true })

yicong:modify("distance_to_others", {
  value = -1,
  when = function(me)
    return me.hp > yicong.params.hp
  end,
})

yicong:modify("distance_from_others", {
  value = 1,
  when = function(me)
    return me.hp <= yicong.params.hp
  end,
})
