sgs.skill("encore"):on("skill_used", {
  phase = "play",
  my_turn = true,
  limit = "round",
  discard = 1,
  when = function(me, used)
    if used.skill == "encore" or not me.skills:contains(used.skill) then
      return false
    end
    local tags = game:tags(used.skill)
    return not (tags.limited or tags.awakening)
  end,
  run = function(me, used)
    me:reset_limit(used.skill)
  end,
})
