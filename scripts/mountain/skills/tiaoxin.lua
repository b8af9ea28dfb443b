sgs.skill("tiaoxin"):active({
  limit = "phase",
  targets = {
    where = function(me, target)
      return target:reaches(me)
    end,
  },
  run = function(me, choice)
    if not choice.target:ask_use("slash", { target = me, prompt = "slash_or_lose_card" }) then
      me:discard(me:pick(choice.target))
    end
  end,
})
