sgs.skill("tiaoxin"):active({
  limit = "phase",
  targets = {
    where = function(me, target)
      return target:reaches(me)
    end,
  },
  run = function(me, choice)
    if not choice.target:ask_use("slash", { targets = me, prompt = "slash_or_lose_card" }) then
      me:discard(me:choose_from(choice.target, "cards", { discardable = true }))
    end
  end,
})
