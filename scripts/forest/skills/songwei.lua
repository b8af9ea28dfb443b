sgs.skill("songwei", { lord = true }):on("judged", {
  whose = "other",
  card = { color = "black" },
  ask = function(_, judgement)
    return judgement.player
  end,
  when = function(_, judgement)
    return judgement.player.kingdom == "wei"
  end,
  run = function(me)
    me:draw(1)
  end,
})
