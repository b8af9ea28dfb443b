sgs.skill("eight_diagram"):on("card_needed", {
  card = "jink",
  run = function(me, need)
    if me:judge().color == "red" then
      need:supply("jink")
    end
  end,
})
