from mathgames.demo import school
from mathgames.server.launch import LaunchCommand


class Command(LaunchCommand):
    help = "Runs a simulated school on this machine only, in a data folder of its own."

    def refuse_wrong_school(self) -> None:
        school.refuse_real_school()

    def prepare(self) -> list[str]:
        school.prepare(self.say)
        return ["The school is simulated. Open the address to try it as teacher, pupil or parent."]
