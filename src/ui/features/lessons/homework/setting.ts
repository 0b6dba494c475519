import type { Assignment } from '../../../../homework/formats';
import { assign } from '../../../../homework/identity';
import type { Course, LessonPlace } from '../../../state/lesson-place';
import { showShare } from '../../../state/sharing';
import { keepAssignment } from '../kept/homework';

export function shareAssignment(assignment: Assignment): void {
  showShare({ lesson: { kind: 'assignment', assignment } satisfies LessonPlace });
}

/** The assignment is a copy, so the builder is free for the next course. */
export function setHomework(course: Course): void {
  const assignment = assign(course);
  keepAssignment(assignment, false);
  shareAssignment(assignment);
}
