sgs.skill("phoenix", { limited = true }):on("victory_check", {
  run = function(me)
    me:revive(2)
  end,
})
