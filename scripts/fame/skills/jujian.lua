sgs.skill("jujian"):on("phase_start", {
  phase = "finish",
  discard = { type = { "trick", "delayed_trick", "equipment" } },
  targets = { others = true },
  run = function(_, _, choice)
    local target = choice.target
    local options = { "draw" }
    if target.wounded then
      table.insert(options, "recover")
    end
    if target.face_down or target.chained then
      table.insert(options, "reset")
    end
    local option = target:choose_option(options)
    if option == "draw" then
      target:draw(2)
    elseif option == "recover" then
      target:recover(1)
    else
      target:set_chained(false)
      if target.face_down then
        target:turn_over()
      end
    end
  end,
})
