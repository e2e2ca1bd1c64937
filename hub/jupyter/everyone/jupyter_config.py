"""Read by every Jupyter program that a user of the Hub runs."""

import os

from logitlab.start import PACKAGE

c = get_config()  # type: ignore[name-defined]  # noqa: F821

# Over TCP, any account on the machine could listen to a kernel's code and output.
c.KernelManager.transport = "ipc"

# Give memory back after two idle hours. Open notebooks are saved every two minutes.
c.MappingKernelManager.cull_idle_timeout = 2 * 3600
c.MappingKernelManager.cull_connected = True
c.ServerApp.shutdown_no_activity_timeout = 3600

c.LabApp.app_settings_dir = str(PACKAGE / "lab_settings")
c.LabApp.extension_manager = "readonly"

c.CourseDirectory.course_id = os.environ["LOGITLAB_COURSE_ID"]
c.Exchange.root = os.environ["LOGITLAB_EXCHANGE"]
