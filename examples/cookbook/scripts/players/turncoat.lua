sgs.skill("turncoat", { limited = true }):active({
  when = function(me)
    return game.mode == "identity" and me.role == "rebel" and me.hp == 1
  end,
  run = function(me)
    me:become({ role = "loyalist" })
    game:check_victory()
  end,
})
