// Stands in for GDK's knowledge of a tablet. While the working folder holds a file named "tip" or
// "eraser", each pointer event comes from that end of a pen, with the pressure that the file holds.
#include <gdk/gdk.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap sets these names
GdkDeviceTool *__wrap_gdk_event_get_device_tool(GdkEvent *event);
gboolean __wrap_gdk_event_get_axis(GdkEvent *event, GdkAxisUse axis, double *value);
GdkAxisFlags __wrap_gdk_device_tool_get_axes(GdkDeviceTool *tool);
GdkDeviceToolType __wrap_gdk_device_tool_get_tool_type(GdkDeviceTool *tool);

static char tip[] = "tip", eraser[] = "eraser";

GdkDeviceTool *__wrap_gdk_event_get_device_tool(GdkEvent *event) {
    (void)event;
    char *end = g_file_test(eraser, G_FILE_TEST_EXISTS) ? eraser : tip;
    return g_file_test(end, G_FILE_TEST_EXISTS) ? (void *)end : NULL;
}

// With no pen it answers as GDK does for a mouse, with a pressure of 0.
gboolean __wrap_gdk_event_get_axis(GdkEvent *event, GdkAxisUse axis, double *value) {
    const char *end = (void *)__wrap_gdk_event_get_device_tool(event);
    g_autofree char *text = NULL;
    *value = end && g_file_get_contents(end, &text, NULL, NULL) ? g_ascii_strtod(text, NULL) : 0;
    return axis == GDK_AXIS_PRESSURE;
}

GdkAxisFlags __wrap_gdk_device_tool_get_axes(GdkDeviceTool *tool) {
    (void)tool;
    return GDK_AXIS_FLAG_PRESSURE;
}

GdkDeviceToolType __wrap_gdk_device_tool_get_tool_type(GdkDeviceTool *tool) {
    return (void *)tool == eraser ? GDK_DEVICE_TOOL_TYPE_ERASER : GDK_DEVICE_TOOL_TYPE_PEN;
}
// NOLINTEND(bugprone-reserved-identifier)
