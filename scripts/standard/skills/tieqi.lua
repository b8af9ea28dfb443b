sgs.skill("tieqi"):on("target_specified", {
  card = "slash",
  run = function(me, aim)
    if me:judge().color == "red" then
      aim:forbid_offset()
    end
  end,
})
